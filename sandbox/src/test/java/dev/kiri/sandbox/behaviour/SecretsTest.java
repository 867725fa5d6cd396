package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** A password in the catalog is masked for people, and kept in plans and receipts for undo. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class SecretsTest extends PullRequestScenario {
  private static final String SECRET = "hunter2";
  private static final String MASK = "redacted";
  private static final String COMMENT = "From jdbc:mysql://db/shop?password=hunter2";
  private static final String TAG = "postgres://app:hunter2@db";

  /** Cutting this to fit a line drops the "@", by which the password is known. */
  private static final String LONG_COMMENT = "From postgres://app:" + SECRET.repeat(60) + "@db";

  @BeforeEach
  void leaveSecretsInTheCatalog() {
    catalog.setComment(email, COMMENT);
    catalog.setComment(Spot.of(orders), LONG_COMMENT);
    catalog.setTag(email, "mask", TAG);
  }

  @Test
  void noReportOfVerifyShowsOne() {
    catalog.setForeignTag(customer, "origin", TAG);
    catalog.setForeignTag(customer, "db_password", SECRET);

    for (String format : List.of("text", "json", "markdown", "junit", "sarif")) {
      Run verify = project.kiri("catalog verify --verbose --format " + format).exits(1);

      assertThat(verify.out() + verify.err())
          .as(format)
          .contains(MASK, "db_password")
          .doesNotContain(SECRET);
    }
  }

  @Test
  void pushAndUndoMaskThemInTheLogAndUndoBringsThemBack() {
    Run plan = project.plan("--summary", "plan.md", "--verbose").exits(0);
    Run refused = project.push().exits(4);
    Run push = project.push("--accept-risk", "--verbose").exits(0);
    project.write("receipt.ndjson", push.out());
    Run undo = project.undo("--no-dry-run", "--accept-risk", "--verbose").exits(0);

    assertThat(List.of(plan.err(), summary().text(), refused.err(), push.err(), undo.err()))
        .allSatisfy(shown -> assertThat(shown).contains(MASK).doesNotContain(SECRET));
    assertThat(List.of(plan.out(), push.out(), undo.out()))
        .allSatisfy(kept -> assertThat(kept).contains(COMMENT, LONG_COMMENT, TAG));
    assertThat(catalog.comment(email)).isEqualTo(COMMENT);
    assertThat(catalog.tags(email)).containsEntry("mask", TAG);
  }

  @Test
  void neitherDriftBesideAPullRequestNorAStalePlanNorABlockedUndoShowsOne() {
    Spot id = Spot.of(customer, "id");
    project.replace(CUSTOMER, "The key.", "The number.");
    Run plan = review().exits(0);
    catalog.setComment(id, COMMENT);
    Run stale = apply().exits(4);
    catalog.setComment(id, "The key.");
    apply().exits(0);
    catalog.setComment(id, LONG_COMMENT);
    Run undo = project.undo("--no-dry-run").exits(1);

    assertThat(List.of(plan.err(), summary().text(), stale.err(), undo.err()))
        .allSatisfy(shown -> assertThat(shown).contains("comment").doesNotContain(SECRET));
  }
}
