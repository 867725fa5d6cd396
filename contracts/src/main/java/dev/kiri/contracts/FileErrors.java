package dev.kiri.contracts;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words for file errors, which Java often reports with nothing but a path. */
public final class FileErrors {
  private FileErrors() {}

  public static String describe(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof FileAlreadyExistsException exists) {
      return exists.getFile() + " is in the way";
    }
    return requireNonNullElse(
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage(),
        failure.getClass().getSimpleName());
  }
}
