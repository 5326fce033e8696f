package dev.kubesim.service.threads;

import java.time.InstantSource;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The real time by which deadlines are kept. A test gives one of its own, which it moves. */
@Configuration(proxyBeanMethods = false)
class WallClock {
    @Bean
    @ConditionalOnMissingBean
    InstantSource deadlineClock() {
        return InstantSource.system();
    }
}
