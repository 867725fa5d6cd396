package dev.kiri.graph.model;

import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Structure;
import dev.kiri.graph.Attribute;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What can be said of a column or a nested field. Null is for what nobody has read.
 *
 * @param position from 1 among its siblings; null if only a flow, a key or a partition names it
 */
record AttributeFacts(
    AssetFacts asset, Attribute attribute, @Nullable Integer position) {
  @Nullable
  Object ofLive(Function<Structure.Member, @Nullable Object> part) {
    return attribute.live() == null ? null : part.apply(attribute.live());
  }

  @Nullable
  Boolean isLive() {
    return asset.estate().isLive(asset.dataset(), attribute);
  }

  @Nullable
  String type() {
    return attribute.type().isEmpty() ? null : attribute.type();
  }

  @Nullable
  String piiCategories() {
    return attribute.declared() == null
        ? null
        : AssetFacts.categories(attribute.declared().pii());
  }

  @Nullable
  String reviewState() {
    Stated state = attribute.declared() == null ? null : attribute.declared().reviewState();
    return state == null ? null : state.value();
  }
}
