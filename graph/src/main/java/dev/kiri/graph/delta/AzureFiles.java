package dev.kiri.graph.delta;

import dev.kiri.targets.http.ReplyFields;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import okhttp3.HttpUrl;

/** A table in Azure Data Lake Storage. The prefix is empty or ends in a slash. */
record AzureFiles(String location, HttpUrl container, String prefix, CloudFiles cloud)
    implements TableFiles {

  @Override
  public List<Entry> list(String folder, String after) {
    List<Entry> entries = new ArrayList<>();
    Set<String> tokens = new HashSet<>();
    String token = "";
    do {
      HttpUrl.Builder url = signed(container)
          .addQueryParameter("resource", "filesystem")
          .addQueryParameter("recursive", "false")
          .addQueryParameter("directory", prefix + folder);
      if (!token.isEmpty()) {
        url.addQueryParameter("continuation", token);
      }
      StorageReply reply = cloud.downloads().get(url.build(), Map.of());
      if (reply.status() == 404 && token.isEmpty()) {
        return List.of();
      }
      entries.addAll(filesIn(reply));
      token = reply.header("x-ms-continuation");
      if (!tokens.add(token)) {
        throw reply.failure("gave a listing that cannot be followed to its end");
      }
    } while (!token.isEmpty());
    return entries;
  }

  @Override
  public Optional<byte[]> read(String path, long offset, int length) {
    HttpUrl url = signed(Downloads.below(container, prefix + path)).build();
    return cloud.downloads().get(url, Downloads.range(offset, length)).part(offset);
  }

  private HttpUrl.Builder signed(HttpUrl url) {
    String signature = cloud.credentials().current("azure_user_delegation_sas").text("sas_token");
    return url.newBuilder().encodedQuery(signature.replaceFirst("^\\?", ""));
  }

  private static List<Entry> filesIn(StorageReply reply) {
    try {
      return ReplyFields.JSON
          .readTree(reply.orThrow())
          .required("paths")
          .valueStream()
          .filter(path -> !path.path("isDirectory").asBoolean())
          .map(path -> new Entry(
              path.required("name").asText().replaceFirst("(?s).*/", ""),
              path.required("contentLength").asLong(),
              DateTimeFormatter.RFC_1123_DATE_TIME
                  .parse(path.required("lastModified").asText(), Instant::from)
                  .toEpochMilli()))
          .toList();
    } catch (IOException | IllegalArgumentException | DateTimeParseException malformed) {
      throw reply.failure("gave no listing");
    }
  }
}
