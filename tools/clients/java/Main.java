import java.nio.file.Path;
import org.openapitools.client.api.TenantsApi;
import org.openapitools.client.model.TenantRequest;

/** Takes the API's URL, the admin token, a name for its tenants and the file of samples. */
public final class Main {
    public static void main(String[] arguments) throws Exception {
        Connection admin = new Connection(arguments[0], arguments[1]);
        String name = arguments[2];
        ReadmeJob.run(newTenant(admin, name + "-readme"));
        Pitfalls.run(newTenant(admin, name + "-pitfalls"), Path.of(arguments[3]));
        Guide.run(newTenant(admin, name + "-guide"));
        // OkHttp's idle threads would keep the process for a minute.
        System.exit(0);
    }

    private static Connection newTenant(Connection admin, String name) throws Exception {
        return admin.as(new TenantsApi(admin.client)
                .createTenant(new TenantRequest().name(name), null)
                .getToken());
    }
}
