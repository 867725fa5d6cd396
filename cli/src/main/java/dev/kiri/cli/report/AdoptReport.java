package dev.kiri.cli.report;

import dev.kiri.cli.io.Console;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.adopt.AdoptUpdate;
import dev.kiri.executor.adopt.Adoption;

/** What adopt did, for a person. */
public final class AdoptReport {
  private AdoptReport() {}

  public static void print(Adoption.Result result, String noun, boolean dryRun, Console console) {
    result
        .otherMarks()
        .forEach(mark -> console.warn(
            "some tables are governed by %s; a push claims them only with --take-over %s"
                .formatted(mark, mark)));
    console.say("%s %s%s into %s; %s already described%s."
        .formatted(
            dryRun ? "Would adopt" : "Adopted",
            Printable.count(result.objects(), noun),
            result.sources() == 0 ? "" : " and " + Printable.count(result.sources(), "source"),
            console.show(result.folder()),
            result.alreadyDescribed(),
            result.failed() == 0 ? "" : ", %s not adopted".formatted(result.failed())));
    if (result.objects() > 0) {
      console.say(
          dryRun
              ? "No file was written. Run it again without --dry-run."
              : "Next: commit them, and see the plan with 'kiri catalog push'.");
    }
  }

  public static void print(AdoptUpdate.Result result, int files, boolean dryRun, Console console) {
    result
        .remarks()
        .forEach(remark -> console.say("%s: %s%s%s"
            .formatted(
                remark.subject(),
                remark.taken() ? "" : "left: ",
                remark.text(),
                remark.weakens() ? "; pass --accept-risk to take it" : "")));
    long taken = result.remarks().stream().filter(AdoptUpdate.Remark::taken).count();
    long left = result.remarks().size() - taken;
    console.say("Compared %s: %s%s."
        .formatted(
            Printable.count(result.objects(), "object"),
            taken == 0
                ? "no edit to take"
                : "%s %s into %s"
                    .formatted(
                        dryRun ? "would take" : "took",
                        Printable.count(taken, "edit"),
                        Printable.count(files, "file")),
            left == 0 ? "" : "; left " + Printable.count(left, "difference")));
    if (taken > 0) {
      console.say(
          dryRun
              ? "No file was changed. Run it again without --dry-run."
              : "Next: review them with 'git diff', and commit them.");
    }
  }
}
