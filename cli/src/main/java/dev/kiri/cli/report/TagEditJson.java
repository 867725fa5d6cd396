package dev.kiri.cli.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.kiri.planner.TagEdit;
import org.jspecify.annotations.Nullable;

/**
 * Who last changed a finding's tag, and when. The keys are absent where the catalog does not tell.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TagEditJson(
    @Nullable String changedBy, @Nullable String changedAt) {
  public static @Nullable TagEditJson of(@Nullable TagEdit edit) {
    return edit == null ? null : new TagEditJson(edit.by(), edit.at());
  }
}
