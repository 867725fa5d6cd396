package dev.kiri.contracts.editing;

import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Structure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One change to what a contract says about an asset. A column is given by its name in the catalog,
 * in any case, and is null for the asset itself.
 */
public sealed interface ContractEdit {
  @Nullable
  String column();

  /**
   * Sets the text and all translations.
   *
   * @param field the steps from the column to a nested field; empty for the column itself
   */
  record SetDescription(@Nullable String column, List<String> field, Description description)
      implements ContractEdit {}

  /** @param value empty for a tag that is only a key; null removes the tag */
  record SetTag(
      @Nullable String column, String key, @Nullable String value) implements ContractEdit {}

  /** @param value null removes the class that it states, and leaves it any that it inherits */
  record SetClass(@Nullable String column, @Nullable String value) implements ContractEdit {}

  /** @param pii null removes the marks that it states */
  record SetPii(@Nullable String column, @Nullable Pii pii) implements ContractEdit {}

  /**
   * Sets a custom property that holds one text, such as {@code kiri.owner}.
   *
   * @param value null removes it
   */
  record SetProperty(
      @Nullable String column, String name, @Nullable String value) implements ContractEdit {}

  /**
   * Adds to, and removes from, a custom property that holds a list, such as
   * {@code kiri.lineage.upstream}.
   */
  record ChangeList(@Nullable String column, String name, List<String> added, List<String> removed)
      implements ContractEdit {}

  /**
   * @param stated what the contract is to state about the column
   * @param after the column that it follows; if null or unknown, it comes last
   */
  record AddColumn(
      Column stated, Structure.Member member, @Nullable String after) implements ContractEdit {
    @Override
    public String column() {
      return stated.name();
    }
  }

  record RemoveColumn(String column) implements ContractEdit {}

  /**
   * Sets {@code physicalType} and, where the column states one that no longer fits,
   * {@code logicalType}.
   */
  record SetType(String column, String type) implements ContractEdit {}
}
