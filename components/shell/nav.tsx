import clsx from "clsx";
import { Link, useNavigation } from "#components/providers/navigation.tsx";
import { useViewerQuery } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import { homeOf, mayOpen, type PageAddress } from "#lib/schema/access/pages.ts";
import { Account } from "./account.tsx";
import { SearchLink } from "./search-link.tsx";

interface Tab {
  href: PageAddress;
  title: string;
  /** Pages under this address belong to the tab too. */
  alsoUnder?: string;
}

const TABS: Tab[] = [
  { href: "/runs", title: "Runs", alsoUnder: "/compare" },
  { href: "/traces", title: "Traces" },
  { href: "/rules", title: "Rules" },
  { href: "/datasets", title: "Datasets" },
  { href: "/annotate", title: "Annotate", alsoUnder: "/studies" },
  { href: "/training", title: "Training" },
  { href: "/playground", title: "Playground" },
  { href: "/tours", title: "Tours" },
  { href: "/access", title: "Access" },
];

/** A phone has no room for all tabs. Not `scrollIntoView`, which moves where the Tab key starts. */
function reveal(tab: HTMLElement | null): void {
  if (!tab?.parentElement) return;
  const strip = tab.parentElement;
  strip.scrollLeft += tab.getBoundingClientRect().right - strip.getBoundingClientRect().right;
}

function TabLink({ href, title, alsoUnder = href }: Tab) {
  const { pathname } = useNavigation();
  const isCurrent = pathname.startsWith(href) || pathname.startsWith(alsoUnder);
  return (
    <Link
      ref={isCurrent ? reveal : undefined}
      href={href}
      aria-current={isCurrent ? "page" : undefined}
      className={clsx(
        "flex items-center border-transparent border-y-2 px-1.5 -outline-offset-2 max-sm:text-[12.5px] sm:px-3",
        isCurrent ? "border-b-ink font-semibold" : "text-muted hover:text-ink",
      )}
    >
      {title}
    </Link>
  );
}

export function Nav() {
  const { workbench, site } = useSource();
  const viewer = useViewerQuery().data;
  const role = viewer?.role ?? null;
  const isOpen = (page: PageAddress): boolean => site?.pages.includes(page) ?? mayOpen(role, page);
  const tabs = TABS.filter(({ href }) => isOpen(href));
  const home = site?.home ?? (role && homeOf(role));
  const brandClass = "mr-1 flex items-center font-bold text-[15px] sm:mr-3";

  return (
    <header className="flex h-11 shrink-0 items-stretch border-b bg-card px-3 sm:px-6">
      {home ? (
        <Link href={home} className={brandClass}>
          tomscope
        </Link>
      ) : (
        <span className={brandClass}>tomscope</span>
      )}
      <nav aria-label="Pages" className="mr-auto flex min-w-0 overflow-x-auto">
        {tabs.map((tab) => (
          <TabLink key={tab.href} {...tab} />
        ))}
      </nav>
      {isOpen("/traces") && <SearchLink />}
      {workbench && viewer?.hasSession && <Account viewer={viewer} workbench={workbench} />}
    </header>
  );
}
