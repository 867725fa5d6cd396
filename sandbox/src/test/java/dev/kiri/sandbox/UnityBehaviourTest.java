package dev.kiri.sandbox;

class UnityBehaviourTest extends TargetBehaviour {
  @Override
  LiveCatalog newCatalog() {
    return new UnityCatalog();
  }
}
