package dev.kiri.targets.unity;

import dev.kiri.contracts.naming.Names;
import dev.kiri.targets.probe.ScratchTable;
import dev.kiri.targets.probe.TargetProbe;
import java.util.Optional;

/** Keeps a probe from the one write that this server cannot take back. */
final class UnityProbe implements TargetProbe {
  @Override
  public Optional<String> harmOfColumnComments(ScratchTable table) {
    return table.found().columnTypes().values().stream()
            .anyMatch(type -> Names.fold(type).startsWith("decimal"))
        ? Optional.of(
            "needs a table without a decimal column, whose type_precision the server would clear")
        : Optional.empty();
  }
}
