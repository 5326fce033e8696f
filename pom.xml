<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.2.0</version>
    <relativePath/>
  </parent>

  <groupId>dev.kubesim</groupId>
  <artifactId>kubesim</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>KubeSim</name>
  <description>A multi-tenant Kubernetes simulation service</description>

  <modules>
    <module>sim-engine</module>
    <module>sim-service</module>
    <!-- Last, so that spring-boot:run starts the service without waiting for it. -->
    <module>sim-benchmarks</module>
  </modules>

  <properties>
    <java.version>17</java.version>
    <skipTests>false</skipTests>
    <lint.skip>${skipTests}</lint.skip>
    <!-- sim-service unsets this, so that spring-boot:run works from the root. -->
    <spring-boot.run.skip>true</spring-boot.run.skip>
    <!-- The coverage profile sets this. -->
    <coverage.agent/>
    <coverage.classes>dev.kubesim.*</coverage.classes>
    <snakeyaml.version>2.7</snakeyaml.version>
    <archunit.version>1.5.1</archunit.version>
    <bouncycastle.version>1.82</bouncycastle.version>
    <jqwik.version>1.9.3</jqwik.version>
    <errorprone.options>-Xep:StringSplitter:OFF -Xep:MissingSummary:OFF -Xep:EnumOrdinal:OFF -Xep:JdkObsolete:OFF -Xep:StringCaseLocaleUsage:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.kubesim</errorprone.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>${archunit.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <!-- Error Prone takes several times as long as the compiler. So it is a pass of its own that goes with the tests,
             and spring-boot:run does not wait for it. Both passes use testCompile, which leaves the module's artifact alone. -->
        <executions>
          <execution>
            <id>lint-source</id>
            <phase>process-test-classes</phase>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <skip>${lint.skip}</skip>
              <compileSourceRoots>
                <root>${project.build.sourceDirectory}</root>
              </compileSourceRoots>
              <outputDirectory>${project.build.directory}/lint-source</outputDirectory>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:ERROR</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
          <execution>
            <id>lint-tests</id>
            <phase>process-test-classes</phase>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <skip>${lint.skip}</skip>
              <compileSourceRoots>
                <root>${project.build.testSourceDirectory}</root>
              </compileSourceRoots>
              <outputDirectory>${project.build.directory}/lint-tests</outputDirectory>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:OFF</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <!-- The tests run much code a few times each, so a second JVM uses a core better than the optimising compiler. -->
        <configuration>
          <forkCount>2</forkCount>
          <argLine>@{coverage.agent} -Xmx2g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -Dfile.encoding=UTF-8</argLine>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <palantirJavaFormat/>
          </java>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- With verify, writes each module's target/site/jacoco. It counts only what runs in the tests' own JVM. -->
    <profile>
      <id>coverage</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.jacoco</groupId>
            <artifactId>jacoco-maven-plugin</artifactId>
            <version>0.8.16</version>
            <executions>
              <execution>
                <id>measure</id>
                <goals>
                  <goal>prepare-agent</goal>
                </goals>
                <configuration>
                  <propertyName>coverage.agent</propertyName>
                  <includes>
                    <include>${coverage.classes}</include>
                  </includes>
                </configuration>
              </execution>
              <execution>
                <id>report</id>
                <goals>
                  <goal>report</goal>
                </goals>
                <configuration>
                  <!-- Generated from the OpenAPI contract. -->
                  <excludes>
                    <exclude>dev/kubesim/service/contract/**</exclude>
                  </excludes>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
