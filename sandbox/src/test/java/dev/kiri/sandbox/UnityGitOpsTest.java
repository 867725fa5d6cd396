package dev.kiri.sandbox;

import java.util.function.BooleanSupplier;

class UnityGitOpsTest extends GitOpsBehaviour {
  @Override
  LiveCatalog newCatalog() {
    return new UnityCatalog();
  }

  @Override
  void refuseWrites(BooleanSupplier refuses) {
    UnityCatalog.PROXY.answer(
        call -> call.isWrite() && refuses.getAsBoolean(),
        CatalogProxy.json(
            400, "{\"error_code\": \"INVALID_ARGUMENT\", \"message\": \"Not now.\"}"));
  }
}
