package dev.kiri.executor.live;

import dev.kiri.contracts.naming.ObjectId;
import java.util.Optional;
import java.util.function.Function;

/**
 * An object seen in a listing. Reading the rest of it may take further requests, by when it may be
 * gone.
 */
public record ListedObject(ObjectId id, Function<ReadOptions, Optional<LiveObject>> reader) {
  /** One that is known only by its name. */
  public static ListedObject named(ObjectId id, Target target) {
    return new ListedObject(id, options -> {
      if (options.described() && !target.kinds().contains(id.kind())) {
        throw new TargetException(
            TargetException.Reason.UNSUPPORTED,
            "this target has no %ss".formatted(id.kind().label()));
      }
      return target.kinds().contains(id.kind()) ? target.read(id, options) : Optional.empty();
    });
  }

  public Optional<LiveObject> read(ReadOptions options) {
    return reader.apply(options);
  }
}
