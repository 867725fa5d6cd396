package dev.kiri.contracts.waivers;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.naming.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of waivers.yml.
 *
 * @param finding the name of a check, or of a kind of verify finding
 * @param object a reference or a pattern, as written
 * @param until its last day as YYYY-MM-DD, so that days compare as text; null if it has none
 */
public record Waiver(
    String finding, String object, String reason, @Nullable String until, Location at) {

  /** A waiver that is yet to be written. */
  public static Waiver of(String finding, String object, String reason) {
    return new Waiver(finding, object, reason, null, new Location(WaiverFile.NAME, 1));
  }

  public boolean appliesOn(String day) {
    return until == null || day.compareTo(until) <= 0;
  }

  /** Equal for two waivers of the same findings. */
  public List<String> scope() {
    return List.of(finding, Names.fold(object));
  }
}
