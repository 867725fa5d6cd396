package dev.kiri.graph.classify;

import java.util.List;

/**
 * One reason to think that a column holds PII. Its components are also its fields in JSON.
 *
 * @param subject the tag's key, the name of the column or nested field, or the upstream column
 * @param categories empty if it suggests none
 */
public record ProposalEvidence(Kind kind, String subject, List<String> categories) {

  /** Where it comes from. */
  public enum Kind {
    TAG,
    NAME,
    LINEAGE
  }
}
