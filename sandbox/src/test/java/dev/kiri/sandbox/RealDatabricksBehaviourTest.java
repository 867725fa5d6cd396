package dev.kiri.sandbox;

import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = RealWorkspaceCatalog.CATALOG_VARIABLE, matches = ".+")
class RealDatabricksBehaviourTest extends TargetBehaviour {
  @Override
  LiveCatalog newCatalog() {
    return new RealWorkspaceCatalog();
  }
}
