package dev.kiri.executor.plan;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Change;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The run is refused before any write. The message is one line. */
public final class RefusedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /**
   * A change that is planned now and that a saved plan does not hold. Secrets are masked.
   *
   * @param reviewed the saved plan's last change of that value, if any
   */
  public record Unreviewed(
      ObjectId id, Change change, @Nullable Change reviewed) {}

  private final boolean wantsConsent;
  private final transient List<Unreviewed> unreviewed;

  public RefusedException(String reason) {
    this(reason, false, List.of());
  }

  RefusedException(String reason, boolean wantsConsent, List<Unreviewed> unreviewed) {
    super(reason);
    this.wantsConsent = wantsConsent;
    this.unreviewed = unreviewed;
  }

  /** Whether the run would go ahead if its risks were accepted. */
  public boolean wantsConsent() {
    return wantsConsent;
  }

  /** The first of them, if there are many. */
  public List<Unreviewed> unreviewed() {
    return unreviewed;
  }
}
