package dev.kubesim.service;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Input;
import org.junit.jupiter.api.Test;

final class ServiceArchitectureTest {
    private static final JavaClasses SERVICE = new ClassFileImporter()
            .importUrl(KubeSimApplication.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation());

    @Test
    void featuresDependOnEachOtherOneWay() {
        slices().matching("dev.kubesim.service.(*)..").should().beFreeOfCycles().check(SERVICE);
    }

    @Test
    void onlyHostingChangesASimulationSoThatEveryChangeIsJournalled() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..hosting..")
                .should()
                .callMethod(Simulation.class, "apply", Input.class)
                .orShould()
                .callMethod(Simulation.class, "runUntil", long.class, int.class)
                .check(SERVICE);
    }
}
