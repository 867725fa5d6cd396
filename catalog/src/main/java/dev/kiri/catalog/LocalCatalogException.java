package dev.kiri.catalog;

import org.jspecify.annotations.Nullable;

/** The local database cannot be used. The message says why and what to do. */
public final class LocalCatalogException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  LocalCatalogException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
