package dev.kiri.contracts.odcs;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.yaml.Documents;
import dev.kiri.contracts.yaml.Field;
import dev.kiri.contracts.yaml.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the bytes of a contract file into assets. Safe to share between threads. */
public final class ContractReader {
  /**
   * What a file holds.
   *
   * @param assets in file order; not to be written anywhere if a problem is an error
   * @param expires true if the same bytes will mean something else one day, as when an owner is yet
   *     to join or leave, or a name holds a variable
   */
  public record Reading(List<Asset> assets, List<Problem> problems, boolean expires) {
    public Reading {
      assets = List.copyOf(assets);
      problems = List.copyOf(problems);
    }
  }

  private final Classifier classifier;
  private final Spelling spelling = new Spelling();

  private final Map<String, String> environment;

  /** The environment holds the variables that names may use. */
  public ContractReader(Governance governance, Map<String, String> environment) {
    this.environment = environment;
    this.classifier = new Classifier(governance);
  }

  /** Reads JSON if the path ends in .json, else YAML. Bad input gives problems and never throws. */
  public Reading read(String path, byte[] bytes) {
    Problems problems = new Problems(path);
    List<Field> documents = Documents.parse(path, bytes, problems);
    if (documents.isEmpty() && !problems.hasErrors()) {
      problems.note(1, "skipped: the file is empty", "write a contract in it, or delete it");
    }
    List<Asset> assets = new ArrayList<>();
    boolean expires = false;
    for (Field document : documents) {
      if (Formats.accept(document, problems)) {
        Contract contract = new Contract(document, classifier, spelling, environment, problems);
        assets.addAll(contract.assets());
        expires |= contract.expires();
      }
    }
    return new Reading(assets, problems.toList(), expires);
  }
}
