<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ulpgate</groupId>
    <artifactId>ulpgate</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>interpreter</artifactId>
  <description>MLIR text, its evaluation, its lowerings and the SIMD compiler.</description>

  <dependencies>
    <dependency>
      <groupId>org.ulpgate</groupId>
      <artifactId>numerics</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.9</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>9.9</version>
    </dependency>
  </dependencies>
</project>
