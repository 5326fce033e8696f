package dev.kubesim.service;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Starts the service. */
@SpringBootApplication
@ConfigurationPropertiesScan
@EnableScheduling
public class KubeSimApplication {
    public static void main(String[] arguments) {
        SpringApplication.run(KubeSimApplication.class, arguments);
    }
}
