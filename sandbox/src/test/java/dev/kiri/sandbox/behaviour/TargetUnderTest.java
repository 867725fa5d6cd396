package dev.kiri.sandbox.behaviour;

import dev.kiri.sandbox.databricks.Quirk;
import dev.kiri.sandbox.databricks.RealWorkspaceCatalog;
import dev.kiri.sandbox.databricks.StandInCatalog;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.iceberg.IcebergCatalog;
import dev.kiri.sandbox.unity.UnityCatalog;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where the behaviour tests run. Reports number them in this order, and
 * {@code -Dkiri.target=iceberg} keeps to one.
 */
public enum TargetUnderTest {
  UNITY,
  ICEBERG,
  DATABRICKS,
  /** Its project leaves comments out of {@code manage}, and tests about them alone are skipped. */
  DATABRICKS_WITHOUT_WAREHOUSE,
  REAL_DATABRICKS;

  static Stream<TargetUnderTest> oneOfEachType() {
    return chosen(EnumSet.range(UNITY, DATABRICKS));
  }

  public static Stream<TargetUnderTest> local() {
    return chosen(EnumSet.complementOf(EnumSet.of(REAL_DATABRICKS)));
  }

  static Stream<TargetUnderTest> withAnyRealWorkspace() {
    return System.getenv()
            .getOrDefault(RealWorkspaceCatalog.CATALOG_VARIABLE, "")
            .isEmpty()
        ? local()
        : chosen(EnumSet.allOf(TargetUnderTest.class));
  }

  public LiveCatalog newCatalog() {
    return switch (this) {
      case UNITY -> new UnityCatalog();
      case ICEBERG -> new IcebergCatalog();
      case DATABRICKS -> answeringInPieces(new StandInCatalog(true));
      case DATABRICKS_WITHOUT_WAREHOUSE -> new StandInCatalog(false);
      case REAL_DATABRICKS -> new RealWorkspaceCatalog();
    };
  }

  private static LiveCatalog answeringInPieces(StandInCatalog standIn) {
    standIn.workspace.enable(Quirk.EMPTY_PAGES);
    standIn.workspace.warehouse().setRowsAChunk(20);
    return standIn;
  }

  private static Stream<TargetUnderTest> chosen(Set<TargetUnderTest> targets) {
    String only = System.getProperty("kiri.target");
    return targets.stream()
        .filter(target -> only == null || target == valueOf(only.toUpperCase(Locale.ROOT)));
  }
}
