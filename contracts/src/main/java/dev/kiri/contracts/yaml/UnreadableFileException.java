package dev.kiri.contracts.yaml;

/** Ends the reading of a file that cannot be followed past this point. */
final class UnreadableFileException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int line;
  private final String why;
  private final String fix;

  UnreadableFileException(int line, String why, String fix) {
    super(why);
    this.line = line;
    this.why = why;
    this.fix = fix;
  }

  void reportTo(Problems problems) {
    problems.error(line, why, fix);
  }
}
