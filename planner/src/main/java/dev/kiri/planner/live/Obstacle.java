package dev.kiri.planner.live;

import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;

/** Why a change cannot be written. */
public sealed interface Obstacle {
  Finding findingFor(Change change);

  /** The user can mend it. */
  record Blocked(String reason) implements Obstacle {
    @Override
    public Finding findingFor(Change change) {
      return Finding.blocked(change, reason);
    }
  }

  /** The target can never take it. */
  record Unsupported(String reason) implements Obstacle {
    @Override
    public Finding findingFor(Change change) {
      return Finding.heldBack(change, Finding.Kind.UNSUPPORTED, reason);
    }
  }

  /**
   * It needs another table or column, which a contract describes and the catalog lacks.
   *
   * @param draft whether that contract is a draft, so that nothing is amiss
   */
  record Unbuilt(String reason, boolean draft) implements Obstacle {
    @Override
    public Finding findingFor(Change change) {
      return draft
          ? Finding.heldBack(change, Finding.Kind.PENDING, reason)
          : Finding.blocked(change, reason);
    }
  }

  /** The live value could not be read, so the change may not be one. */
  record Unread(String reason) implements Obstacle {
    @Override
    public Finding findingFor(Change change) {
      return Finding.heldBack(change, Finding.Kind.UNREADABLE, reason);
    }
  }
}
