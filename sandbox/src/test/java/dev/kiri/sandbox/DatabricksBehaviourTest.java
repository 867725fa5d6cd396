package dev.kiri.sandbox;

import dev.kiri.sandbox.databricks.Quirk;

class DatabricksBehaviourTest extends TargetBehaviour {
  @Override
  LiveCatalog newCatalog() {
    StandInCatalog standIn = new StandInCatalog(true);
    standIn.workspace.enable(Quirk.EMPTY_PAGES);
    standIn.workspace.warehouse().setRowsAChunk(20);
    return standIn;
  }
}
