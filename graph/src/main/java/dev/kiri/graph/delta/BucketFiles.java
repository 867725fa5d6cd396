package dev.kiri.graph.delta;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import okhttp3.HttpUrl;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** A table in an S3 or Google Cloud Storage bucket. The prefix is empty or ends in a slash. */
record BucketFiles(String location, String bucket, String prefix, Service service)
    implements TableFiles {
  /** A service that speaks the S3 protocol, with its own address and its own way to sign in. */
  interface Service {
    /** The address function turns the service's endpoint into the request's URL. */
    StorageReply get(UnaryOperator<HttpUrl> address, Map<String, String> headers);
  }

  @Override
  public List<Entry> list(String folder, String after) {
    String start = prefix + folder + "/";
    List<Entry> entries = new ArrayList<>();
    Set<String> tokens = new HashSet<>();
    Map.Entry<String, String> position = Map.entry("start-after", start + after);
    while (true) {
      StorageReply reply = page(start, position);
      try {
        Element page = parse(reply.orThrow());
        NodeList files = page.getElementsByTagName("Contents");
        for (int at = 0; at < files.getLength(); at++) {
          Element file = (Element) files.item(at);
          entries.add(new Entry(
              text(file, "Key").replaceFirst("(?s).*/", ""),
              Long.parseLong(text(file, "Size")),
              Instant.parse(text(file, "LastModified")).toEpochMilli()));
        }
        if (text(page, "IsTruncated").equals("false")) {
          return entries;
        }
        position = Map.entry("continuation-token", text(page, "NextContinuationToken"));
      } catch (IOException
          | SAXException
          | ParserConfigurationException
          | NumberFormatException
          | DateTimeParseException malformed) {
        throw reply.failure("gave no listing");
      }
      // Without its newest commits, the log would give old rows for current ones.
      if (position.getValue().isEmpty() || !tokens.add(position.getValue())) {
        throw reply.failure("gave a listing that cannot be followed to its end");
      }
    }
  }

  @Override
  public Optional<byte[]> read(String path, long offset, int length) {
    UnaryOperator<HttpUrl> address =
        endpoint -> Downloads.below(endpoint, bucket + "/" + prefix + path);
    return service.get(address, Downloads.range(offset, length)).part(offset);
  }

  private StorageReply page(String start, Map.Entry<String, String> position) {
    String query = "list-type=2&delimiter=%2F&prefix=" + AwsSignature.encode(start) + "&"
        + position.getKey() + "=" + AwsSignature.encode(position.getValue());
    UnaryOperator<HttpUrl> address = endpoint ->
        Downloads.below(endpoint, bucket).newBuilder().encodedQuery(query).build();
    return service.get(address, Map.of());
  }

  private static Element parse(byte[] xml)
      throws IOException, SAXException, ParserConfigurationException {
    DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
    factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
    DocumentBuilder builder = factory.newDocumentBuilder();
    builder.setErrorHandler(new DefaultHandler());
    return builder.parse(new ByteArrayInputStream(xml)).getDocumentElement();
  }

  private static String text(Element parent, String name) {
    NodeList found = parent.getElementsByTagName(name);
    return found.getLength() == 0 ? "" : found.item(0).getTextContent();
  }
}
