package dev.kiri.contracts.odcs;

import java.util.List;

/** A sort of place in a contract, and the standard's fields that kiri reads there. */
enum Level {
  CONTRACT("a contract", """
      apiVersion version status domain description schema servers team owner classification \
      tags customProperties"""),
  TABLE("a table", """
      name physicalName physicalType description properties owner classification tags \
      customProperties transformSourceObjects"""),
  COLUMN("a column", """
      name physicalName physicalType logicalType primaryKey description properties items \
      classification tags customProperties transformSourceObjects"""),
  NESTED("a nested field", """
      properties items classification tags customProperties transformSourceObjects"""),
  DESCRIPTION("a description", "purpose"),
  SERVER("a server", "server environment catalog schema"),
  TEAM("a team", "members"),
  MEMBER("a team member", "username role dateIn dateOut"),
  CUSTOM_PROPERTY("a custom property", "property value");

  final String label;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  final List<String> fields;

  Level(String label, String fields) {
    this.label = label;
    this.fields = List.of(fields.split(" "));
  }
}
