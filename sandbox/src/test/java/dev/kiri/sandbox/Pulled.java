package dev.kiri.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Pulls in a project, and reads what its SQLite catalog then holds without kiri's code. */
record Pulled(ProjectFolder project) {
  /** The summary of a pull that succeeds. */
  JsonNode pull(String... options) {
    return Json.parse(attempt(options).exits(0).out());
  }

  Run attempt(String... options) {
    return project.kiri("catalog pull --format json", options);
  }

  /** Added, changed and forgotten. */
  static List<Integer> counts(JsonNode summary) {
    return Stream.of("added", "changed", "forgotten")
        .map(key -> summary.required(key).asInt())
        .toList();
  }

  /** Each gap as "source place". */
  static List<String> gaps(JsonNode summary) {
    return summary
        .required("not_read")
        .valueStream()
        .map(gap -> (gap.path("source").asText() + " " + gap.path("id").asText()).strip())
        .toList();
  }

  List<String> ids(String source) {
    return query("SELECT id FROM observed WHERE source = ? ORDER BY id", source);
  }

  JsonNode document(String source, Object id) {
    List<String> found =
        query("SELECT document FROM observed WHERE source = ? AND id = ?", source, id.toString());
    assertThat(found).as("%s %s", source, id).hasSize(1);
    return Json.parse(found.get(0));
  }

  /** Each item as "source id hash". */
  List<String> hashes() {
    return query("SELECT source || ' ' || id || ' ' || content_hash FROM observed ORDER BY 1");
  }

  /** Each tag as "[column ]key=value". */
  List<String> tags(Object id) {
    return document("tags", id)
        .path("assignments")
        .valueStream()
        .map(tag -> (tag.path("column").asText("") + " " + tag.path("key").asText() + "="
                + tag.path("value").asText())
            .strip())
        .toList();
  }

  List<String> query(String sql, String... parameters) {
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + project.path(".kiri/catalog.sqlite"));
        PreparedStatement statement = database.prepareStatement(sql)) {
      for (int index = 0; index < parameters.length; index++) {
        statement.setString(index + 1, parameters[index]);
      }
      List<String> values = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          values.add(rows.getString(1));
        }
      }
      return values;
    } catch (SQLException e) {
      throw new AssertionError(sql, e);
    }
  }
}
