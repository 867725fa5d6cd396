package dev.kiri.targets.types;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTypeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "INTEGER|int",
        "long|bigint",
        "varchar(20)|string",
        "CHAR(2)|varchar(9)",
        "DECIMAL(10, 2)|decimal(10,2)",
        "numeric|decimal(18,4)",
        "decimal(9)|decimal(9,0)",
        "array|array<int>",
        "MAP<STRING, LONG>|map<string,bigint>",
        "struct<`A b`: integer NOT NULL COMMENT 'x, y'>|struct<`a b`:int>",
        "string|string collate UTF8_LCASE",
        "geography|geography(4326)",
        "GEOMETRY(ANY)|geometry( any )",
        "interval|string",
        "time|string",
        "TIME|time(6)",
        "interval|interval day to second",
        "struct<a:money(2, 1),b:int>|struct<a:double,b:int>",
        "serial|string",
        "varchar[50]|int",
        "float(3,2)|double",
        "array<uuid>|array<int>"
      })
  void synonymsAndUnknownTypesDoNotDiffer(String declared, String live) {
    assertThat(SqlType.differ(declared, live)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int|bigint",
        "bigint|string collate UTF8_BINARY",
        "bigint not null|string",
        "string collate UNICODE|string collate UTF8_LCASE",
        "array<int>|array<string collate UTF8_BINARY>",
        "geography(4326)|string",
        "geography(4326)|geometry(4326)",
        "geometry(4326)|geometry(3857)",
        "interval year to month|interval day to second",
        "string|void",
        "time(6)|timestamp",
        "time|bigint",
        "string|time",
        "interval|date",
        "bigint|interval",
        "array<uuid>|string",
        "struct<a:money,b:int>|struct<a:double,b:string>",
        "decimal(10,2)|decimal(10,3)",
        "timestamp|timestamp_ntz",
        "array<int>|array<string>",
        "struct|string",
        "struct<a:int>|struct<b:int>",
        "struct<a:int>|struct<a:int,b:int>"
      })
  void otherTypesDiffer(String declared, String live) {
    assertThat(SqlType.differ(declared, live)).isTrue();
  }
}
