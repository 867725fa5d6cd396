package dev.kiri.sandbox;

class IcebergFaultCampaignTest extends FaultCampaign {
  @Override
  LiveCatalog newCatalog() {
    return new IcebergCatalog();
  }
}
