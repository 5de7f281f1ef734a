<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ulpgate</groupId>
    <artifactId>ulpgate</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>conformance</artifactId>
  <description>Checks, suites, reports and the command line.</description>

  <dependencies>
    <dependency>
      <groupId>org.ulpgate</groupId>
      <artifactId>interpreter</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.tomlj</groupId>
      <artifactId>tomlj</artifactId>
      <version>2.2.0</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>${picocli.version}</version>
      <!-- Only the command line needs it. -->
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.13.2</version>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>echarts</artifactId>
      <version>5.3.1</version>
      <exclusions>
        <!-- The one script that reports embed has its dependencies built in. -->
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.17.0</version>
    </dependency>
    <dependency>
      <groupId>tools.aqua</groupId>
      <artifactId>z3-turnkey</artifactId>
      <version>4.14.1</version>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik-api</artifactId>
      <version>${jqwik.version}</version>
      <!-- Whoever uses the arbitraries has jqwik already. -->
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>ulpgate</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The launcher's JVM options, without which each new loop warms up for seconds. -->
          <argLine>--add-modules jdk.incubator.vector "@${project.basedir}/src/main/jvm/options" "-XX:CompilerDirectivesFile=${project.basedir}/src/main/jvm/directives.json"</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>org.ulpgate.conformance.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
            </manifest>
            <manifestEntries>
              <!-- Lets the command line load the Vector API itself. That saves at most 4% of a short
                   run, but Java would otherwise warn of an incubator module on every command. -->
              <Add-Exports>java.base/jdk.internal.module</Add-Exports>
              <!-- Z3 is a native library, and newer JDKs warn of loading one unasked. -->
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <!-- Lets the start-up cache hold picocli, which saves a command 10 to 40 ms. -->
          <execution>
            <id>restamp</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <exec executable="${java.home}/bin/java" failonerror="true">
                  <arg line="-XX:TieredStopAtLevel=1 -cp"/>
                  <arg path="${org.ow2.asm:asm:jar}:${info.picocli:picocli:jar}"/>
                  <arg file="src/build/Restamp.java"/>
                  <arg file="${info.picocli:picocli:jar}"/>
                  <arg file="${project.build.directory}/lib/picocli-${picocli.version}.jar"/>
                </exec>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The archive for users who have Java. -->
    <profile>
      <id>dist</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <executions>
              <execution>
                <id>archive</id>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <descriptors>
                    <descriptor>src/assembly/archive.xml</descriptor>
                  </descriptors>
                  <appendAssemblyId>false</appendAssemblyId>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- The archive with a Java runtime of its own, for the system that builds it. -->
    <profile>
      <id>jlink</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>jlink</id>
                <phase>package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <exec executable="${java.home}/bin/jdeps" outputproperty="jdk.modules" failonerror="true" logError="true">
                      <arg line="--print-module-deps --ignore-missing-deps --no-recursive"/>
                      <arg file="${project.build.directory}/ulpgate.jar"/>
                      <arg file="${project.build.directory}/lib/interpreter-${project.version}.jar"/>
                      <arg file="${project.build.directory}/lib/numerics-${project.version}.jar"/>
                    </exec>
                    <delete dir="${project.build.directory}/runtime" removeNotFollowedSymlinks="true"/>
                    <exec executable="${java.home}/bin/jlink" failonerror="true">
                      <arg line="--add-modules ${jdk.modules},java.logging,jdk.incubator.vector,jdk.unsupported"/>
                      <arg line="--strip-java-debug-attributes --no-header-files --no-man-pages --output"/>
                      <arg file="${project.build.directory}/runtime"/>
                    </exec>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <executions>
              <execution>
                <id>archive-with-runtime</id>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <descriptors>
                    <descriptor>src/assembly/with-runtime.xml</descriptor>
                  </descriptors>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
