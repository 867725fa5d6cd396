package dev.kiri.contracts.naming;

import dev.kiri.contracts.config.Placeholders;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An asset or column as a person names it: a URN, a bare name or a dotted one.
 *
 * @param type the layer, {@code table} or {@code view}, if it was a URN
 */
public record Reference(
    String text,
    @Nullable String type,
    String name,
    @Nullable String column) {
  private static final Pattern URN =
      Pattern.compile("(?is)" + Urns.PREFIX + "([^:]+):([^#]+)(?:#(.+))?");
  private static final Pattern KIRIMANA_URN =
      Pattern.compile("(?is)urn:kirimana:([^:]+):(.+?)(?:::(.+))?");

  public static Reference parse(String typed) {
    String text = typed.strip();
    for (Pattern form : List.of(URN, KIRIMANA_URN)) {
      Matcher urn = form.matcher(text);
      if (urn.matches()) {
        return new Reference(text, Names.fold(urn.group(1)), urn.group(2), urn.group(3));
      }
    }
    int hash = text.indexOf('#');
    return hash < 0
        ? new Reference(text, null, text, null)
        : new Reference(text, null, text.substring(0, hash), text.substring(hash + 1));
  }

  /** With {@code {env}} filled in. */
  Reference inEnv(String env) {
    return new Reference(text, type, name.replace(Placeholders.ENV, env), column);
  }

  /** The folded names that an asset so referred to may have. */
  public List<String> nameKeys() {
    String whole = Names.fold(unquoted());
    return Stream.of(whole, whole.substring(whole.lastIndexOf('.') + 1), whole.split("@", -1)[0])
        .distinct()
        .toList();
  }

  /** Whether this is the object's name, its last one or two parts, or its id. */
  public boolean names(ObjectId object) {
    return ("." + Names.fold(object.toString())).endsWith("." + Names.fold(unquoted()))
        || namesInFull(object);
  }

  private String unquoted() {
    return name.matches("(`[^`]+`|[^`.]+)(\\.(`[^`]+`|[^`.]+))+") ? name.replace("`", "") : name;
  }

  /**
   * Whether this is the object's whole name, with or without its kind: {@code schema:shop.gold}.
   */
  boolean namesInFull(ObjectId object) {
    return type == null
        && (name.equalsIgnoreCase(object.toString()) || name.equalsIgnoreCase(object.graphId()));
  }

  /** Whether this could mean an upstream as lineage names it: by three-part name or by URN. */
  public boolean namesUpstream(String upstream) {
    return Urns.isUrn(upstream)
        ? parse(upstream).name().equalsIgnoreCase(name)
        : ObjectId.parseTable(upstream).filter(this::names).isPresent();
  }
}
