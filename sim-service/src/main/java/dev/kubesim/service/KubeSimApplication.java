package dev.kubesim.service;

import dev.kubesim.service.scenario.VerifyCommand;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Starts the service, or with {@code verify [--strict] FILE...} verifies scenarios and exits. */
@SpringBootApplication
@ConfigurationPropertiesScan
@EnableScheduling
public class KubeSimApplication {
    public static void main(String[] arguments) {
        if (arguments.length > 0 && arguments[0].equals("verify")) {
            System.exit(VerifyCommand.run(List.of(arguments).subList(1, arguments.length), System.out));
        }
        SpringApplication.run(KubeSimApplication.class, arguments);
    }
}
