package dev.kiri.contracts;

import org.jspecify.annotations.Nullable;

/**
 * One name of something upstream, as written and not yet resolved.
 *
 * @param column the catalog name of the column it feeds; null where it feeds the asset as a whole
 * @param namesColumn true where the text must name a column ({@code kiri.lineage.from_columns});
 *     otherwise it names an asset, or a column in URN form
 */
public record LineageRef(String text, @Nullable String column, boolean namesColumn, int line) {}
