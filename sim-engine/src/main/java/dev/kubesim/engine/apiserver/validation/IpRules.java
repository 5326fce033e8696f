package dev.kubesim.engine.apiserver.validation;

import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.IpAddress;
import dev.kubesim.engine.text.IpBlock;
import java.util.Optional;
import java.util.function.Consumer;

/** The refusals and warnings of fields that hold an IP address or a block of them. */
public final class IpRules {
    private IpRules() {}

    public static Optional<IpAddress> check(Field field) {
        Optional<IpAddress> address = IpAddress.parse(field.text());
        if (address.isEmpty()) {
            field.invalid("must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)");
        }
        return address;
    }

    public static Optional<IpBlock> checkBlock(Field field) {
        Optional<IpBlock> block = IpBlock.parse(field.text());
        if (block.isEmpty()) {
            field.invalid("must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)");
        }
        return block;
    }

    /** An address that traffic from another machine can be sent to. */
    public static void checkRoutable(Field field) {
        Optional<IpAddress> parsed = IpAddress.parse(field.text());
        if (parsed.isEmpty()) {
            field.invalid("must be a valid IP address");
            return;
        }
        IpAddress address = parsed.get();
        if (address.isUnspecified()) {
            field.invalid("may not be unspecified (" + field.text() + ")");
        } else if (address.isLoopback()) {
            field.invalid("may not be in the loopback range (127.0.0.0/8, ::1/128)");
        } else if (address.isLinkLocalUnicast()) {
            field.invalid("may not be in the link-local range (169.254.0.0/16, fe80::/10)");
        } else if (address.isLinkLocalMulticast()) {
            field.invalid("may not be in the link-local multicast range (224.0.0.0/24, ff02::/10)");
        }
    }

    /** Warns of a spelling that later releases refuse. */
    public static void warn(Field field, Consumer<String> warnings) {
        String text = field.text();
        IpAddress.parse(text)
                .filter(address -> !address.toString().equals(text))
                .ifPresent(address -> warnings.accept(field.path() + ": "
                        + (address.isV4()
                                ? "non-standard IP address " + GoStrings.quote(text)
                                        + " will be considered invalid in a future Kubernetes release: use \"" + address
                                        + "\""
                                : "IPv6 address " + GoStrings.quote(text)
                                        + " should be in RFC 5952 canonical format (\"" + address + "\")")));
    }

    public static void warnOfBlock(Field field, Consumer<String> warnings) {
        String text = field.text();
        String subject = "CIDR value " + GoStrings.quote(text);
        IpBlock.parse(text).ifPresent(block -> {
            boolean isAmbiguous = !block.network().equals(block.base());
            if (isAmbiguous) {
                warnings.accept(
                        field.path() + ": " + subject + " is ambiguous in this context (should be \"" + block.masked()
                                + "\" or \"" + block.base() + "/" + block.base().bits() + "\"?)");
            }
            if (block.base().isV4() && !block.toString().equals(text)) {
                warnings.accept(field.path() + ": non-standard " + subject
                        + " will be considered invalid in a future Kubernetes release: use \"" + block.masked() + "\"");
            } else if (!isAmbiguous && !block.toString().equals(text)) {
                warnings.accept(field.path() + ": IPv6 " + subject + " should be in RFC 5952 canonical format (\""
                        + block + "\")");
            }
        });
    }

    /** For the status of a Service or an Ingress. */
    public static void warnOfLoadBalancer(Field status, Consumer<String> warnings) {
        status.at("loadBalancer")
                .at("ingress")
                .items()
                .forEach(point -> warn(point.holding(point.at("ip").value()), warnings));
    }
}
