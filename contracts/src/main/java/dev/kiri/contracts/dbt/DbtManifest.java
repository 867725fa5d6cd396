package dev.kiri.contracts.dbt;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.FileErrors;
import dev.kiri.contracts.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The outline of a {@code manifest.json}.
 *
 * @param nodes the enabled models, seeds, snapshots and sources, by id
 * @param owners those of each group, by its name
 */
public record DbtManifest(SortedMap<String, DbtNode> nodes, Map<String, List<String>> owners) {
  /** Python writes NaN and Infinity bare. */
  private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
      .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
      .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
      .build());

  private static final Pattern RELATION_ID =
      Pattern.compile("(?s)(model|seed|snapshot|source)\\..+");

  /** Reads a value, from its first token to its last. */
  private interface EntryReader {
    void read(String key) throws IOException;
  }

  /**
   * Holds one node at a time, and none of its SQL. The consumer takes each node's id and
   * properties, which are the bulk of what is left.
   *
   * @param shown the file's name in messages
   * @throws UsageException if the file cannot be read or is no manifest
   */
  public static DbtManifest read(
      Path file, String shown, BiConsumer<String, DbtProperties> properties) {
    DbtManifest manifest = new DbtManifest(new TreeMap<>(), new HashMap<>());
    try (InputStream bytes = Files.newInputStream(file);
        JsonParser json = JSON.createParser(bytes)) {
      if (!manifest.readSections(json, properties)) {
        throw new UsageException(
            "%s is no dbt manifest; name the target/manifest.json that 'dbt parse' writes"
                .formatted(shown));
      }
      return manifest;
    } catch (JsonProcessingException malformed) {
      // Jackson's own message quotes the file, which may hold a secret.
      throw new UsageException(
          "%s is not valid JSON, or is cut short; run 'dbt parse' again".formatted(shown));
    } catch (IOException failure) {
      throw new UsageException("cannot read %s: %s".formatted(shown, FileErrors.describe(failure)));
    }
  }

  /** What a node selects from, with each ephemeral model replaced by what that selects from. */
  public List<DbtNode> upstreamOf(DbtNode node) {
    List<DbtNode> upstream = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Deque<String> waiting = new ArrayDeque<>(node.parents());
    while (!waiting.isEmpty()) {
      DbtNode parent = nodes.get(waiting.remove());
      if (parent == null || !seen.add(parent.id())) {
        continue;
      }
      if (parent.kind() == DbtNode.Kind.EPHEMERAL) {
        waiting.addAll(parent.parents());
      } else {
        upstream.add(parent);
      }
    }
    return upstream;
  }

  /** Empty unless the text has the form of a node's id. */
  public static Optional<String> packageOf(String id) {
    String[] parts = id.split("\\.", 3);
    return parts.length == 3 && RELATION_ID.matcher(id).matches()
        ? Optional.of(parts[1])
        : Optional.empty();
  }

  /** False if it is something else, such as dbt's catalog.json, which also has nodes. */
  private boolean readSections(JsonParser json, BiConsumer<String, DbtProperties> properties)
      throws IOException {
    ObjectNode seen = JSON.createObjectNode();
    json.nextToken();
    forEachEntry(json, section -> {
      switch (section) {
        case "metadata" -> seen.set(section, JSON.readTree(json));
        case "nodes", "sources" -> {
          seen.put("nodes", true);
          forEachEntry(json, id -> readNode(json, id, properties));
        }
        case "groups" -> forEachEntry(json, id -> addGroup(JSON.readTree(json)));
        default -> json.skipChildren();
      }
    });
    return seen.has("nodes")
        && seen.at("/metadata/dbt_schema_version").asText("manifest").contains("manifest");
  }

  private void readNode(JsonParser json, String id, BiConsumer<String, DbtProperties> properties)
      throws IOException {
    ObjectNode fields = JSON.createObjectNode();
    if (!RELATION_ID.matcher(id).matches()) {
      json.skipChildren();
      return;
    }
    forEachEntry(json, field -> {
      if (DbtNodeJson.FIELDS.contains(field)) {
        fields.set(field, JSON.readTree(json));
      } else {
        json.skipChildren();
      }
    });
    DbtNodeJson node = new DbtNodeJson(fields);
    if (node.isEnabled()) {
      nodes.put(id, node.outline(id));
      properties.accept(id, node.properties());
    }
  }

  private void addGroup(JsonNode group) {
    Stream.of("/owner/email", "/owner/name", "/name")
        .map(pointer -> DbtNodeJson.texts(group.at(pointer)))
        .filter(names -> !names.isEmpty())
        .findFirst()
        .ifPresent(names -> owners.put(group.path("name").asText(""), names));
  }

  /** What is no object, such as a null, has no entries. */
  private static void forEachEntry(JsonParser json, EntryReader reader) throws IOException {
    if (!json.isExpectedStartObjectToken()) {
      json.skipChildren();
      return;
    }
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String key = json.currentName();
      json.nextToken();
      reader.read(key);
    }
  }
}
