package dev.kiri.contracts;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;

/** The user's files cannot be used as they are. Carries every problem found, in file order. */
public final class InvalidInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Problem> problems;

  public InvalidInputException(Collection<Problem> problems) {
    super(problems.stream()
        .map(problem -> problem.at() + ": " + problem.cause())
        .collect(joining("\n")));
    this.problems = problems.stream().distinct().sorted().toList();
  }

  public InvalidInputException(Problem problem) {
    this(List.of(problem));
  }

  public List<Problem> problems() {
    return problems;
  }
}
