package dev.kubesim.engine.program.client;

import dev.kubesim.engine.network.Addresses;
import dev.kubesim.engine.pki.AltName;
import dev.kubesim.engine.pki.ChainVerifier;
import dev.kubesim.engine.pki.Der;
import dev.kubesim.engine.pki.Purpose;
import dev.kubesim.engine.pki.Verification;
import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.SavedText;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which servers a client believes, and who it says that it is.
 *
 * @param authorities besides the public ones, which vouch only for the Internet's sites
 * @param identity its own certificate, whose key it has
 */
public record Trust(boolean isChecked, List<X509Certificate> authorities, Optional<X509Certificate> identity) {
    public static final String SYSTEM_BUNDLE = "/etc/ssl/certs/ca-certificates.crt";
    public static final Trust ANY = new Trust(false, List.of(), Optional.empty());
    public static final Trust PUBLIC = of(List.of());

    public static Trust of(List<X509Certificate> authorities) {
        return new Trust(true, authorities, Optional.empty());
    }

    /** A lab's systems have no bundle of their own, but one can be written or mounted there. */
    public static Trust ofSystem(Context context) {
        return of(certificatesIn(context, context.environment().getOrDefault("SSL_CERT_FILE", SYSTEM_BUNDLE)));
    }

    /** None if the file cannot be read, or is damaged. */
    public static List<X509Certificate> certificatesIn(Context context, String path) {
        try {
            return X509Certificate.readAll(SavedText.decode(context.files().read(path)), context);
        } catch (FileException | Der.MalformedException unusable) {
            return List.of();
        }
    }

    /** Those that a folder has under the hashes of their names. */
    public static List<X509Certificate> certificatesUnder(Context context, String folder) {
        List<String> names =
                context.files().isDirectory(folder) ? context.files().list(folder) : List.of();
        context.charge(1000L * names.size());
        return names.stream()
                .filter(name -> name.matches("[0-9a-f]{8}\\.\\d"))
                .flatMap(name -> certificatesIn(context, FilePaths.join(folder, name)).stream())
                .toList();
    }

    public Trust with(List<X509Certificate> more) {
        return new Trust(
                isChecked, Stream.concat(authorities.stream(), more.stream()).toList(), identity);
    }

    public Trust as(Optional<X509Certificate> own) {
        return new Trust(isChecked, authorities, own);
    }

    /** Without regard to the name. */
    public Verification verify(Handshake handshake, Work work) {
        return new ChainVerifier(authorities, handshake.atMillis(), work)
                .endingAnywhere(true)
                .forPurpose(Purpose.SERVER)
                .demandingStrength()
                .verify(handshake.certificates(work));
    }

    /** The name that fits the host. As for curl and wget, the common name counts only if there are no others. */
    public static Optional<AltName> nameFor(X509Certificate certificate, String host) {
        List<AltName> names = hasHostNames(certificate)
                ? certificate.extensions().altNames()
                : List.of(new AltName(
                        Addresses.isAddress(host) ? AltName.Form.IP : AltName.Form.DNS,
                        certificate.subject().commonName()));
        return names.stream()
                .filter(name -> !name.isTooWide() && name.covers(host))
                .findFirst();
    }

    public static boolean hasHostNames(X509Certificate certificate) {
        return Stream.of(AltName.Form.DNS, AltName.Form.IP)
                .anyMatch(form -> !certificate.extensions().namesOf(form).isEmpty());
    }

    boolean accepts(Handshake handshake, String host, Work work) {
        if (!isChecked) {
            return true;
        }
        Verification verification = verify(handshake, work);
        return verification.faults().isEmpty()
                && nameFor(verification.chain().get(0), host).isPresent();
    }
}
