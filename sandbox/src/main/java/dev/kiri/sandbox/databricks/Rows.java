package dev.kiri.sandbox.databricks;

import java.util.List;
import java.util.stream.Stream;

/** What a view holds or a query gives, to be read once. */
record Rows(List<String> columns, Stream<List<String>> values) {}
