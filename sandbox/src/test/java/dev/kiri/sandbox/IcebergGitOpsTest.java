package dev.kiri.sandbox;

import java.util.function.BooleanSupplier;

class IcebergGitOpsTest extends GitOpsBehaviour {
  @Override
  LiveCatalog newCatalog() {
    return new IcebergCatalog();
  }

  @Override
  void refuseWrites(BooleanSupplier refuses) {
    IcebergCatalog.PROXY.answer(
        call -> call.isWrite() && refuses.getAsBoolean(),
        CatalogProxy.json(400, IcebergCatalog.error(400, "BadRequestException", "Not now.")));
  }
}
