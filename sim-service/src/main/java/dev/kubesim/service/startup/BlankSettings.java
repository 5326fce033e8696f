package dev.kubesim.service.startup;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.Ordered;
import org.springframework.core.env.CommandLinePropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Makes a blank setting an unset one, so that the next source or the default applies. Compose, for one, passes a variable
 * that is unset as an empty one.
 */
class BlankSettings implements EnvironmentPostProcessor, Ordered {
    /** Spring Boot's {@code --debug} and {@code --trace} have no value. */
    private static final Set<String> FLAGS = Set.of("debug", "trace");

    /** The second pass, over the files that the first pass's settings have named. */
    static final class InFiles extends BlankSettings {
        @Override
        public int getOrder() {
            return LOWEST_PRECEDENCE;
        }
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        for (PropertySource<?> source : environment.getPropertySources()) {
            if (source instanceof EnumerablePropertySource<?> listed) {
                dropBlanks(listed, environment);
            }
        }
    }

    private static void dropBlanks(EnumerablePropertySource<?> source, ConfigurableEnvironment environment) {
        boolean isEnvironment = source instanceof SystemEnvironmentPropertySource;
        Map<String, Object> kept = new LinkedHashMap<>();
        for (String name : source.getPropertyNames()) {
            Object value = source.getProperty(name);
            // Most of the environment is other programs', in whose values "${" is no placeholder.
            boolean isBlank = value == null
                    || (isEnvironment ? value.toString() : environment.resolvePlaceholders(value.toString())).isBlank();
            if (value != null && (!isBlank || (isCommandLine(source) && FLAGS.contains(name)))) {
                kept.put(name, value);
            }
        }
        if (kept.size() < source.getPropertyNames().length) {
            String name = source.getName();
            environment
                    .getPropertySources()
                    .replace(
                            name,
                            isEnvironment
                                    ? new SystemEnvironmentPropertySource(name, kept)
                                    : new MapPropertySource(name, kept));
        }
    }

    private static boolean isCommandLine(PropertySource<?> source) {
        return source.getName().equals(CommandLinePropertySource.COMMAND_LINE_PROPERTY_SOURCE_NAME);
    }
}
