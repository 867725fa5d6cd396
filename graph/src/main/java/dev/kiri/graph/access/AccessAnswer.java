package dev.kiri.graph.access;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.graph.Flow;
import dev.kiri.planner.access.Readership;
import dev.kiri.planner.access.TableAccess;
import dev.kiri.planner.access.Visibility;
import dev.kiri.planner.observed.CoverageGap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who can read a table or column, or what one principal can read. It is also the JSON.
 *
 * @param ref null if the question was about a principal alone
 * @param maskedColumns for a whole table, the columns that someone may see masked
 * @param owners those who could grant themselves access, managers included
 * @param notRead what could change the readers
 * @param lineageNotRead why there may be more views and copies; null if lineage was read
 */
public record AccessAnswer(
    @Nullable String ref,
    List<Reader> readers,
    List<String> maskedColumns,
    List<Via> owners,
    List<Outlet> views,
    List<Outlet> copies,
    List<NotRead> notRead,
    @Nullable String lineageNotRead) {
  /**
   * @param kind {@code user} or {@code group}
   * @param userCount how many users see this; null if a group's members are not all known
   * @param masks the policies that mask it, or may; so too the filters of its rows
   * @param reason why it is unknown, or why every query fails
   */
  public record Reader(
      String principal,
      Visibility.Sees sees,
      List<Via> via,
      String ref,
      String kind,
      @Nullable Integer userCount,
      List<String> masks,
      List<String> filters,
      @Nullable String reason) {
    static Reader of(Readership reader, Flow.End end) {
      Visibility seen = reader.visibility();
      return new Reader(
          reader.principal(),
          seen.sees(),
          Via.allOf(reader),
          end.toString(),
          reader.group() ? "group" : "user",
          reader.allUsersKnown() ? Integer.valueOf(reader.users().size()) : null,
          seen.masks(),
          seen.filters(),
          seen.reason());
    }
  }

  /**
   * A grant or an ownership.
   *
   * @param principal who holds it
   * @param level {@code table}, or the {@code schema} or {@code catalog} that it is inherited from
   * @param groups those that lead from the reader to the holder, the holder last
   */
  public record Via(
      String principal, String privilege, String level, String on, List<String> groups) {
    public static Via of(TableAccess.Holding holding, List<String> groups) {
      return new Via(
          holding.principal(),
          holding.privilege(),
          holding.on().kind().label(),
          holding.on().toString(),
          groups);
    }

    public static List<Via> allOf(Readership reader) {
      return reader.via().stream().map(via -> of(via.holding(), via.groups())).toList();
    }

    /** Such as {@code SELECT on schema acme.silver through interns > analysts}. */
    public String inWords() {
      return (privilege.equals("OWNER") ? "owner of" : privilege + " on") + " " + level + " " + on
          + (groups.isEmpty() ? "" : " through " + String.join(" > ", groups));
    }
  }

  /**
   * A view or a copy downstream.
   *
   * @param certain false if lineage maps no columns on the way, so that it only may hold the column
   */
  public record Outlet(String ref, boolean certain, List<Reader> readers) {}

  /** @param place empty for the whole target */
  public record NotRead(String source, String place, String reason) {
    static NotRead of(CoverageGap gap) {
      return new NotRead(
          gap.source().label(),
          gap.place().equals(ObjectId.ROOT) ? "" : gap.place().toString(),
          gap.reason());
    }
  }

  /** False if something was not read, or what a reader sees is unknown. */
  public boolean isComplete() {
    return notRead.isEmpty()
        && Stream.concat(
                readers.stream(),
                Stream.concat(views.stream(), copies.stream())
                    .filter(Outlet::certain)
                    .flatMap(outlet -> outlet.readers().stream()))
            .noneMatch(reader -> reader.sees() == Visibility.Sees.UNKNOWN);
  }
}
