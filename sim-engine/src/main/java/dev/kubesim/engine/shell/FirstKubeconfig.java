package dev.kubesim.engine.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.pki.ClusterAuthority;
import java.util.Base64;
import java.util.Locale;

/** What a new terminal has in {@code ~/.kube/config}. It is a part of the terminal's image, so it costs a lab nothing. */
public final class FirstKubeconfig {

    public static final String SERVER = "https://kubernetes.default.svc";
    public static final String AUTHORITY_DATA =
            Base64.getEncoder().encodeToString(ClusterAuthority.CERTIFICATE.getBytes(UTF_8));

    /** Kubernetes' documentation takes it that the cluster has kubeadm's name, so it has that too. */
    public static final String TEXT = String.format(Locale.ROOT, """
            apiVersion: v1
            clusters:
            - cluster:
                certificate-authority-data: %2$s
                server: %1$s
              name: kubernetes
            - cluster:
                certificate-authority-data: %2$s
                server: %1$s
              name: kubesim
            contexts:
            - context:
                cluster: kubesim
                user: admin
              name: kubesim
            current-context: kubesim
            kind: Config
            users:
            - name: admin
              user:
                token: %3$s
            """, SERVER, AUTHORITY_DATA, UserInfo.ADMIN_TOKEN);

    private FirstKubeconfig() {}
}
