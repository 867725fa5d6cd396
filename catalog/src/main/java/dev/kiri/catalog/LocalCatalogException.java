package dev.kiri.catalog;

import dev.kiri.contracts.FileErrors;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteException;

/** The local database cannot be used. The message says why and what to do. */
public final class LocalCatalogException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  LocalCatalogException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  static LocalCatalogException explaining(Path file, Exception failure) {
    Throwable cause = failure;
    while (!(cause instanceof SQLiteException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    String code =
        cause instanceof SQLiteException sqlite ? sqlite.getResultCode().name() : "";
    String message;
    if (code.startsWith("SQLITE_CORRUPT")) {
      message = "%s is damaged; delete it, and the next command builds it again".formatted(file);
    } else if (code.equals("SQLITE_NOTADB")) {
      message = "%s is damaged or is no database; move it away, or choose another file with --db"
          .formatted(file);
    } else if (code.startsWith("SQLITE_BUSY")) {
      message = "%s is still held by another kiri process; try again when that has finished"
          .formatted(file);
    } else if (code.equals("SQLITE_FULL")) {
      message = "cannot write %s: the disk is full".formatted(file);
    } else {
      message = "cannot use %s (%s); check it, or choose another file with --db"
          .formatted(
              file, cause instanceof IOException io ? FileErrors.describe(io) : cause.getMessage());
    }
    return new LocalCatalogException(message, failure);
  }
}
