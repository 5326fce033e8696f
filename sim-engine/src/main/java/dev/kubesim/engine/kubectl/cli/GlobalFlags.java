package dev.kubesim.engine.kubectl.cli;

import java.util.List;

/** The flags that every command takes. */
public final class GlobalFlags {
    public static final Flag HELP = Flag.bool("help,h", "Show the command's help.");
    public static final Flag NAMESPACE =
            Flag.text("namespace,n", "The namespace to work in, instead of the context's.");
    public static final Flag KUBECONFIG = Flag.text("kubeconfig", "The configuration file, instead of ~/.kube/config.");
    public static final Flag CONTEXT = Flag.text("context", "The context to use, instead of the current one.");
    public static final Flag CLUSTER = Flag.text("cluster", "The configured cluster to use.");
    public static final Flag USER = Flag.text("user", "The configured user to use.");
    public static final Flag SERVER = Flag.text("server,s", "The API server's address. Only the lab's own answers.");
    public static final Flag TOKEN = Flag.text("token", "A bearer token to sign in with.");
    public static final Flag AS = Flag.text("as", "A user or service account to act as.");
    public static final Flag AS_GROUP = Flag.repeated("as-group", "A group to act as a member of. May be repeated.");
    public static final Flag AS_UID = Flag.text("as-uid", "A UID to act as.");
    public static final Flag REQUEST_TIMEOUT = Flag.text("request-timeout", "How long a watch may last; 0 is for ever.")
            .byDefault("0");
    public static final Flag VERBOSITY = Flag.number("v,v", 0, "From 6 up, log each request and its answer's code.");
    public static final Flag WARNINGS_AS_ERRORS =
            Flag.bool("warnings-as-errors", "Fail if the server sends a warning.");

    public static final Flag INSECURE = Flag.bool("insecure-skip-tls-verify", "Do not check the server's certificate.");
    public static final Flag AUTHORITY = Flag.text("certificate-authority", "A file with the CA's certificate.");
    public static final Flag CERTIFICATE =
            Flag.text("client-certificate", "A file with a certificate to sign in with.");
    public static final Flag KEY = Flag.text("client-key", "A file with its key.");
    public static final Flag SERVER_NAME =
            Flag.text("tls-server-name", "The name to demand of the server's certificate.");

    private static final String NO_PASSWORDS = "the API server takes tokens and certificates only";
    private static final String NO_TUNING = "the built-in kubectl has no cache, log files or profiler";

    public static final List<Flag> ALL = List.of(
            HELP,
            NAMESPACE,
            KUBECONFIG,
            CONTEXT,
            CLUSTER,
            USER,
            SERVER,
            TOKEN,
            AS,
            AS_GROUP,
            AS_UID,
            REQUEST_TIMEOUT,
            VERBOSITY,
            WARNINGS_AS_ERRORS,
            INSECURE,
            Flag.bool("match-server-version", "Demand that client and server have one version, as they do in a lab."),
            AUTHORITY,
            CERTIFICATE,
            KEY,
            SERVER_NAME,
            Flag.lacking("username", NO_PASSWORDS),
            Flag.lacking("password", NO_PASSWORDS),
            Flag.lacking("kuberc", "preference files are not read"),
            Flag.lacking("cache-dir", NO_TUNING),
            Flag.lacking("disable-compression", NO_TUNING),
            Flag.lacking("log-flush-frequency", NO_TUNING),
            Flag.lacking("profile", NO_TUNING),
            Flag.lacking("profile-output", NO_TUNING),
            Flag.lacking("vmodule", NO_TUNING));

    private GlobalFlags() {}
}
