package dev.kiri.graph;

import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.PiiMarks;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the marks of sensitive data out of tags, whoever set them. */
public record TagMeanings(Governance governance) {

  /** The default key counts too, since tables keep it until they are pushed under the new one. */
  public boolean isKeyOf(BuiltInTag tag, String key) {
    return key.equalsIgnoreCase(tag.defaultKey()) || key.equalsIgnoreCase(governance.tagKey(tag));
  }

  public boolean flagsPii(String key, String value) {
    return new PiiMarks(governance).flags(key, value);
  }

  @Nullable
  String valueOf(BuiltInTag tag, Map<String, String> tags) {
    return tags.getOrDefault(governance.tagKey(tag), tags.get(tag.defaultKey()));
  }
}
