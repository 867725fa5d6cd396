package dev.kiri.catalog;

import dev.kiri.contracts.Problem;
import java.util.List;

/**
 * What an import did.
 *
 * @param problems the warnings and notes of every file, whether or not it was read again
 */
public record ImportReport(int read, int unchanged, int forgotten, List<Problem> problems) {}
