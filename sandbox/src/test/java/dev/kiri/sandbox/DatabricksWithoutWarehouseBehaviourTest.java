package dev.kiri.sandbox;

/**
 * The project leaves comments out of {@code manage}, and the tests about them alone are skipped.
 */
class DatabricksWithoutWarehouseBehaviourTest extends TargetBehaviour {
  @Override
  LiveCatalog newCatalog() {
    return new StandInCatalog(false);
  }
}
