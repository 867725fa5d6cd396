<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>kiri</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>
  <componentDescriptors>
    <componentDescriptor>common.xml</componentDescriptor>
  </componentDescriptors>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <scope>runtime</scope>
      <useProjectArtifact>false</useProjectArtifact>
      <fileMode>0644</fileMode>
      <!-- The graph's heavy libraries. Named one by one, as a filter by parent would drop shared ones. -->
      <excludes>
        <exclude>ai.djl*:*</exclude>
        <exclude>com.microsoft.onnxruntime:*</exclude>
        <exclude>dev.langchain4j:*</exclude>
        <exclude>net.java.dev.jna:*</exclude>
        <exclude>com.kuzudb:*</exclude>
        <exclude>org.neo4j.*:*</exclude>
        <exclude>io.netty:*</exclude>
        <exclude>io.projectreactor:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
