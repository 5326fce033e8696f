package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.data.Entries;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.pki.TlsKeyPair;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;

/** {@code kubectl create secret tls}.  */
final class CreateTlsSecret extends Generator {
    private static final Flag CERT = Flag.text("cert", "The file with the certificate, in PEM.");
    private static final Flag KEY = Flag.text("key", "The file with its private key, in PEM.");

    CreateTlsSecret() {
        super(
                Kinds.SECRET,
                CommandUsage.of("tls", "NAME --cert=FILE --key=FILE", "Create a Secret from a certificate and its key")
                        .withExamples("shop --cert=tls.crt --key=tls.key")
                        .with(CERT, KEY, DataFlags.APPEND_HASH));
    }

    @Override
    JsonObject generate(Invocation invocation, Resource blank) {
        if (invocation.text(CERT).isEmpty() || invocation.text(KEY).isEmpty()) {
            throw new BadInputException("key and cert must be specified");
        }
        Bytes certificate = read(invocation, invocation.text(CERT));
        Bytes key = read(invocation, invocation.text(KEY));
        TlsKeyPair.problem(certificate.text(), key.text(), invocation.context(), invocation.context()::notice)
                .ifPresent(problem -> {
                    throw new BadInputException(problem);
                });
        Entries entries =
                new Entries(invocation.context(), new Resource(blank.json().with("type", "kubernetes.io/tls")));
        entries.add("tls.crt", certificate);
        entries.add("tls.key", key);
        return DataFlags.named(invocation, entries.fill());
    }

    private static Bytes read(Invocation invocation, String path) {
        try {
            return LocalFiles.read(invocation.context(), path);
        } catch (BadInputException e) {
            throw new BadInputException("Cannot read file " + path + ", " + e.getMessage(), e);
        }
    }

    @Override
    String refusalPrefix() {
        return "failed to create secret ";
    }
}
