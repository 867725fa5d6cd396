package dev.kiri.contracts.editing;

import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.odcs.ContractReader;

public record ContractEditor(ContractReader reader, Governance governance, boolean acceptRisk) {}
