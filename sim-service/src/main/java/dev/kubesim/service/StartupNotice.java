package dev.kubesim.service;

import dev.kubesim.service.console.SignInCode;
import dev.kubesim.service.kubeapi.KubernetesPort;
import dev.kubesim.service.tenant.AdminToken;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Tells the operator where the service is, and where its token is. */
@Component
class StartupNotice {
    private static final Logger LOG = LoggerFactory.getLogger(StartupNotice.class);

    private final Environment environment;
    private final AdminToken adminToken;
    private final KubernetesPort kubernetes;
    private final SignInCode signIn;

    StartupNotice(Environment environment, AdminToken adminToken, KubernetesPort kubernetes, SignInCode signIn) {
        this.signIn = signIn;
        this.kubernetes = kubernetes;
        this.environment = environment;
        this.adminToken = adminToken;
    }

    @EventListener(ApplicationReadyEvent.class)
    void announce() {
        String address = "http://" + environment.getProperty("server.address") + ":"
                + environment.getProperty("local.server.port");
        LOG.info("""
                KubeSim is ready.
                  Console:      {}
                  API:          {}/api/v1
                  Swagger UI:   {}/swagger-ui/index.html
                  Kubernetes:   {}
                  Admin token:  in {}""", address + signIn.issueLink(), address, address, kubernetes.url(), adminToken.source());
    }
}
