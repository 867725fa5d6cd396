package dev.kiri.sandbox;

class UnityFaultCampaignTest extends FaultCampaign {
  @Override
  LiveCatalog newCatalog() {
    return new UnityCatalog();
  }
}
