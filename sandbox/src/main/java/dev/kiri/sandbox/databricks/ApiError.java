package dev.kiri.sandbox.databricks;

import static java.util.Objects.requireNonNull;

import java.util.Set;

/** A refusal. Inside a statement it becomes the failure that an HTTP 200 reports. */
final class ApiError extends RuntimeException {
  private static final long serialVersionUID = 1;

  final int status;
  final String code;

  ApiError(int status, String code, String message) {
    super(message, null, false, false);
    this.status = status;
    this.code = code;
  }

  static ApiError invalid(String message) {
    return new ApiError(400, "INVALID_PARAMETER_VALUE", message);
  }

  static ApiError denied(String message) {
    return new ApiError(403, "PERMISSION_DENIED", message);
  }

  static ApiError missing(String code, String what) {
    return new ApiError(404, code, what + " does not exist.");
  }

  static ApiError duplicate(String what) {
    return new ApiError(409, "ALREADY_EXISTS", what + " already exists.");
  }

  static ApiError sql(String errorClass, String message) {
    return new ApiError(400, errorClass, message);
  }

  String text() {
    return requireNonNull(getMessage());
  }

  Reply toReply(Set<Quirk> quirks) {
    if (status == 404 && quirks.contains(Quirk.MISSING_IS_400)) {
      return Reply.error(400, "RESOURCE_DOES_NOT_EXIST", text());
    }
    if (status == 409 && quirks.contains(Quirk.DUPLICATE_IS_400)) {
      return Reply.error(400, "RESOURCE_ALREADY_EXISTS", text());
    }
    return Reply.error(status, code, text());
  }
}
