package dev.kiri.sandbox;

class DatabricksFaultCampaignTest extends FaultCampaign {
  @Override
  LiveCatalog newCatalog() {
    return new StandInCatalog(true);
  }
}
