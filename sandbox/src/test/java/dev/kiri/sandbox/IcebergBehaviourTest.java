package dev.kiri.sandbox;

class IcebergBehaviourTest extends TargetBehaviour {
  @Override
  LiveCatalog newCatalog() {
    return new IcebergCatalog();
  }
}
