package dev.kubesim.engine.program.sprig;

/** Sprig 3.3, without the functions that read the host's environment. */
public final class Sprig {
    private Sprig() {}

    public static FunctionTable functions(SprigHost host) {
        FunctionTable table = new FunctionTable();
        StringFunctions.addTo(table);
        WordFunctions.addTo(table);
        RegexFunctions.addTo(table);
        NumberFunctions.addTo(table);
        ValueFunctions.addTo(table);
        ListFunctions.addTo(table);
        DictionaryFunctions.addTo(table);
        EncodingFunctions.addTo(table);
        JsonFunctions.addTo(table);
        PathFunctions.addTo(table);
        UrlFunctions.addTo(table);
        VersionFunctions.addTo(table);
        TimeFunctions.addTo(table, host);
        RandomFunctions.addTo(table, host);
        SecretFunctions.addTo(table, host);
        CertificateFunctions.addTo(table, host);
        return table;
    }
}
